#include "CToml.h"

#include <toml++/toml.h>

namespace {

struct Walker {
    CTomlVisitor visit;
    void *context;

    void emit(CTomlKind kind, const toml::source_region &where, std::string_view key = {},
              std::string_view text = {}, int64_t number = 0) const {
        CTomlNode node = {kind, key.data(), key.size(), text.data(), text.size(), number,
                          {where.begin.line, where.begin.column}, {where.end.line, where.end.column}};
        visit(&node, context);
    }

    void walk(const toml::node &node, std::string_view key) const {
        if (auto table = node.as_table()) {
            emit(CTomlKindTable, node.source(), key);
            for (auto &&[name, child] : *table) walk(child, name.str());
            emit(CTomlKindEnd, node.source());
        } else if (auto array = node.as_array()) {
            emit(CTomlKindArray, node.source(), key);
            for (auto &child : *array) walk(child, {});
            emit(CTomlKindEnd, node.source());
        } else if (auto string = node.as_string()) {
            emit(CTomlKindString, node.source(), key, string->get());
        } else if (auto integer = node.as_integer()) {
            emit(CTomlKindInteger, node.source(), key, {}, integer->get());
        } else if (auto boolean = node.as_boolean()) {
            emit(CTomlKindBoolean, node.source(), key, {}, boolean->get());
        } else {
            emit(CTomlKindOther, node.source(), key);
        }
    }
};

}  // namespace

void checkem_toml_parse(const char *text, size_t length, CTomlVisitor visit, void *context) {
    const Walker walker{visit, context};
    try {
        walker.walk(toml::parse(std::string_view(text, length)), {});
    } catch (const toml::parse_error &error) {
        walker.emit(CTomlKindError, error.source(), {}, error.description());
    }
}
