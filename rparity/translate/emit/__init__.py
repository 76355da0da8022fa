"""Write the exact draft, which calls `rparity.r` wherever R's rule could matter."""
