"""What books and printed cards share: they are single HTML files that carry all they need."""
