"""Result tables as one HTML file that works offline."""
