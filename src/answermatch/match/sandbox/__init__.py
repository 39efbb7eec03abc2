"""Running a program against its tests, where it can reach neither them nor the machine."""
