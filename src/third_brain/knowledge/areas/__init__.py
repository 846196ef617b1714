"""Areas: clusters of thoughts, discovered by dreams and decided on by the owner."""
