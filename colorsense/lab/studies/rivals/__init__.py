"""Other people's models, made to answer as ours do so that a study can score them."""
