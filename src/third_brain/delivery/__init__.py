"""The outbox and its senders."""
