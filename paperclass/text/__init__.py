"""Words and sentences. Nothing here knows what a paper is."""
