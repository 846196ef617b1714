"""Getting a brain going, and finding out why it is not: setup and doctor."""
