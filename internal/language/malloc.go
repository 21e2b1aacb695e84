package language

import "github.com/gridjudge/gridjudge/internal/lazy"

// C answers a refused allocation with a null pointer, and the crash that follows
// looks like any other. So the allocators are wrapped to say when they refuse.

const (
	refusalSign = "memory allocation was refused"
	// refusalFile has a name that no source may have.
	refusalFile  = ".malloc.c"
	refusalFlags = "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc"
)

// refusalSource is both C and C++.
const refusalSource = `#include <stdio.h>
#ifdef __cplusplus
extern "C" {
#endif
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

static void *reported(void *block, int wanted) {
	if (!block && wanted) fputs("` + refusalSign + `\n", stderr);
	return block;
}

void *__wrap_malloc(size_t size) { return reported(__real_malloc(size), size > 0); }
void *__wrap_calloc(size_t count, size_t size) { return reported(__real_calloc(count, size), count && size); }
void *__wrap_realloc(void *block, size_t size) { return reported(__real_realloc(block, size), size > 0); }
#ifdef __cplusplus
}
#endif
`

var allocatorName = lazy.Regexp(`\b(?:m|c|re)alloc\b`)

// reportRefusals returns GCC's arguments for wrapping the allocators. A source
// that names none is spared the time.
func reportRefusals(b *build) ([]string, error) {
	if !allocatorName().Match(b.source.Code) {
		return nil, nil
	}
	return []string{refusalFile, refusalFlags}, b.dir.WriteFile(refusalFile, []byte(refusalSource))
}
