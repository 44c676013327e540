float step(float x) { static float last; return last = last / 2 + x; }
