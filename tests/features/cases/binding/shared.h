extern float table[100];
float square(float), smooth(float), entry(int);
static inline float halve(float x) { return x / 2; }
