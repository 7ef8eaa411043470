"""What a recorded match can be turned into."""
