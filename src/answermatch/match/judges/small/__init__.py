"""The small trained matcher: a pretrained encoder, our adapter, and the step that joins it with the estimate."""
