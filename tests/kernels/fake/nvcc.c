/* A stand-in for `nvcc -cubin -arch=A SOURCE -o OUTPUT`, for the fake driver. The tests' own ports are C, and
   become shared objects; real CUDA becomes an empty module. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 6)
        return puts("Cuda compilation tools, release 0.fake") < 0;
    const char *source = argv[3], *output = argv[5];
    if (strstr(source, "/fixtures/")) {
        execlp("cc", "cc", "-x", "c", "-shared", "-fPIC", source, "-o", output, (char *)NULL);
        return 1;
    }
    FILE *module = fopen(output, "w");
    return !module || fclose(module) != 0;
}
