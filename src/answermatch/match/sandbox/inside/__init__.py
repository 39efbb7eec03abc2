"""What runs in the sandbox. It is sent there compiled, and imports little, since it starts anew for every row."""
