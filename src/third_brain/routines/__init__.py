"""What happens on a schedule: briefings, reminders, the heartbeat and fact inference."""
