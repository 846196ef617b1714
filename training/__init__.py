"""Makes the model in src/third_brain/understanding/trained/model. See README.md."""
