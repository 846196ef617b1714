"""The digests, and the prompts that routines send."""
