"""Language, embedding and speech models, hosted and local."""
