"""The reader: from a response to the answer that it commits to, without the reference."""
