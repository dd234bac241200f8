"""The role of each sentence, and the digest of key sentences."""
