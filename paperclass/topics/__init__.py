"""Research topics: the methods of Nguyen and Shirai, and the fused default."""
