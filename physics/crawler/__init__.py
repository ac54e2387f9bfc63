"""The crawler: a box on a wheel and a skid, seen from the side, that drags itself along with a two-servo arm."""
