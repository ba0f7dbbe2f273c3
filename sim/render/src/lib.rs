//! A software renderer of the model.
