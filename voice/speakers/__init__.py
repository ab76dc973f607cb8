"""Whose words they are: voice prints, who has the floor, and a guess for each phrase."""
