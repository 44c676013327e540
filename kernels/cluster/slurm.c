#include "kernels/cluster/slurm.h"

#include "base/file.h"
#include "kernels/bundle/embedded.h"

#include <assert.h>
#include <string.h>

bool slurm_add_script(Arena *arena, const char *bundle, Diag *diag) {
    const EmbeddedFile *script = embedded_files;
    while (strcmp(script->path, "examples/slurm/measure.sbatch") != 0) {
        script++;
        assert(script < embedded_files + embedded_file_count);
    }
    const char *path = path_join(arena, bundle, path_base_name(script->path));
    return file_is_regular(path) ||
           file_write_atomic(path, script->start, (size_t)(script->end - script->start), diag);
}
