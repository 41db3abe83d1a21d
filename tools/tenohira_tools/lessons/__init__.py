"""Turns the files in course/ into the firmware's lessons.bin, and proves what they claim."""
