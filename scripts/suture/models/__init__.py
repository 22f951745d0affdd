"""The trainable models, in torch."""
