"""What each section of the page shows, as plain values. Its template of the same name lays them out."""
