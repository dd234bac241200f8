"""Say what scientific papers are about."""
