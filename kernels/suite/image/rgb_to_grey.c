/* Luma from interleaved red, green and blue bytes. */
#include <stdint.h>

struct rgb_image {
    int width, height;
    const uint8_t *pixels;
};

void rgb_to_grey(const struct rgb_image *image, uint8_t *grey) {
#pragma omp parallel for
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *rgb = &image->pixels[3 * (y * image->width + x)];
            grey[y * image->width + x] = (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8);
        }
    }
}
