"""What each screen is sent. A view is built up from what its token may know."""
