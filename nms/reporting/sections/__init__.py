"""What each section of the page shows, as plain values. The templates lay them out."""
