"""The reader that needs no account: a small encoder that ships in this folder. training/ makes it."""
