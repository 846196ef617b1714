"""Pages, videos and podcasts at public addresses."""
