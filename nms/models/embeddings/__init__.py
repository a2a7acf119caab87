"""Token vectors, fitted on training problems before any model is."""
