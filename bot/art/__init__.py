"""Card pictures. A sprite is drawn when first needed; after that a picture only pastes it."""
