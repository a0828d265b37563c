#pragma once
// toml++ behind C: through C++ interop, the exception of a parse error would kill the process.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum __attribute__((enum_extensibility(closed))) {
    CTomlKindTable, CTomlKindArray, CTomlKindEnd,
    CTomlKindString, CTomlKindInteger, CTomlKindBoolean, CTomlKindOther,
    CTomlKindError,
} CTomlKind;

/// Lines and columns count from 1, and columns count code points.
typedef struct { uint32_t line, column; } CTomlPosition;

/// Its pointers are valid only during the visit.
typedef struct {
    CTomlKind kind;
    const char *_Nullable key;
    size_t key_length;
    /// A string's value, or an error's description.
    const char *_Nullable text;
    size_t text_length;
    /// An integer's or a boolean's value.
    int64_t number;
    CTomlPosition begin, end;
} CTomlNode;

typedef void (*CTomlVisitor)(const CTomlNode *_Nonnull node, void *_Nonnull context);

/// Visits the document depth first, closing each table and array with an End; or visits one Error.
void checkem_toml_parse(const char *_Nonnull text, size_t length, CTomlVisitor _Nonnull visit,
                        void *_Nonnull context);

#ifdef __cplusplus
}
#endif
