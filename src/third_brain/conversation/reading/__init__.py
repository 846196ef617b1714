"""Reading a message: what it is, and what it says. Readers write nothing."""
