"""What the brain knows about its owner."""
