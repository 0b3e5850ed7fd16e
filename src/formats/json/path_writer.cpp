#include "formats/json/path_writer.hpp"

#include "core/names.hpp"
#include "formats/common/json_document.hpp"
#include "formats/common/text_output.hpp"
#include "formats/json/path_json.hpp"
#include "path/points/piece_shapes.hpp"

namespace splinecast {
namespace {

void append_inline(const Json& value, std::string& text) {
    if (value.is_number_float()) {
        append_number(text, value.get<double>());
    } else if (!value.is_structured()) {
        text += value.dump();
    } else {
        text += value.is_array() ? '[' : '{';
        for (auto member = value.begin(); member != value.end(); ++member) {
            text += member == value.begin() ? "" : ", ";
            text += value.is_array() ? "" : Json(member.key()).dump() + ": ";
            append_inline(*member, text);
        }
        text += value.is_array() ? ']' : '}';
    }
}

template <typename Entry>
void append_list(std::size_t count, const Entry& entry, const std::string& indent, std::string& text) {
    text += '[';
    for (std::size_t i = 0; i < count; ++i) {
        text.append(i == 0 ? "\n  " : ",\n  ").append(indent);
        append_inline(entry(i), text);
    }
    text += count == 0 ? "]" : "\n" + indent + "]";
}

Json to_json(double value) {
    return value;
}

template <int Length>
Json to_json(const glm::vec<Length, double>& vector) {
    Json json = Json::array();
    for (int i = 0; i < Length; ++i) {
        json.push_back(vector[i]);
    }
    return json;
}

template <typename Value>
void update(Json& object, const char* key, const std::optional<Value>& was, const std::optional<Value>& now) {
    if (now && now != was) {
        object[key] = to_json(*now);
    } else if (!now && was) {
        object.erase(key);
    }
}

/// The point as a file with this up axis holds it.
PathPoint in_axes_of_file(PathPoint point, UpAxis up) {
    if (up == UpAxis::y) {
        return point;
    }
    const auto turned = [](const Vec3& v) { return Vec3(v.x, 0 - v.z, v.y); };
    point.position = turned(point.position);
    for (std::optional<Vec3>* vector : {&point.in, &point.out, &point.up, &point.look_at}) {
        *vector = *vector ? std::optional(turned(**vector)) : std::nullopt;
    }
    if (point.rotation) {
        point.rotation = glm::dvec4(turned(Vec3(*point.rotation)), point.rotation->w);
    }
    return point;
}

/// `old` is the point as the file had it, or null.
Json point_json(const PathPoint& point, const Json& old, const PathPoint& was) {
    Json json = old.is_object() ? old : Json{{"position", old}};
    update(json, "position", old.is_null() ? std::nullopt : std::optional(was.position), std::optional(point.position));
    update(json, "in", was.in, point.in);
    update(json, "out", was.out, point.out);
    if (point.corner) {
        json["corner"] = true;
    } else if (was.corner) {
        json.erase("corner");
    }
    update(json, "roll", was.roll, point.roll);
    update(json, "scale", was.scale, point.scale);
    update(json, "width", was.width, point.width);
    update(json, "up", was.up, point.up);
    update(json, "time", was.time, point.time);
    update(json, "rotation", was.rotation, point.rotation);
    update(json, "look_at", was.look_at, point.look_at);
    if (point.names.empty() && !was.names.empty()) {
        json.erase("name");
    } else if (point.names != was.names) {
        json["name"] = point.names.size() == 1 ? Json(point.names.front()) : Json(point.names);
    }
    return json.size() == 1 && old.size() != 1 ? json["position"] : json;
}

Json piece_json(const TrackPiece& piece, Json json, const TrackPiece& was) {
    const bool is_new = json.is_null();
    json["type"] = names::of(names::piece_types, piece.type);
    for (const PieceKey& key : keys_of(piece.type)) {
        if ((is_new && key.required) || piece.*key.member != was.*key.member) {
            json[std::string(key.name)] = piece.*key.member;
        }
    }
    if (piece.name != was.name) {
        json["name"] = piece.name;
    }
    return json;
}

class PathWriter {
public:
    PathWriter(const Draft& draft, std::string_view original, UpAxis up) : draft_(draft), up_(up) {
        if (!original.empty()) {
            const std::string& file = draft.path.file;
            root_ = parse_json(original, file);
            was_ = read_json_path(JsonPlace(root_, file), up);
        }
    }

    std::string text() && {
        const bool was_bare = root_.is_array();
        if (was_bare) {
            root_ = Json{{"points", std::move(root_)}};
        }
        const Json head = members();
        if (was_bare && head.size() == 1) {
            append_points("");
            return std::move(text_) + '\n';
        }
        for (const auto& [key, value] : head.items()) {
            text_.append(text_.empty() ? "{\n  " : ",\n  ").append(Json(key).dump()).append(": ");
            if (key == "points") {
                append_points("  ");
            } else if (key == "pieces") {
                append_pieces();
            } else {
                append_inline(value, text_);
            }
        }
        return std::move(text_) + "\n}\n";
    }

private:
    /// The file's top-level members, with null for `points` and `pieces`. New options go before those two lists, so
    /// that they are seen first.
    [[nodiscard]] Json members() const {
        const PathDescription& path = draft_.path;
        Json options = Json::object();
        if (!path.name.empty() && path.name != was_.name) {
            options["name"] = path.name;
        }
        if (path.closed != was_.closed) {
            options["closed"] = path.closed;
        }
        if (path.interpolation != was_.interpolation) {
            options["interpolation"] = names::of(names::interpolations, path.interpolation);
        }
        if (path.frame != was_.frame) {
            options["frame"] = names::of(names::frame_modes, path.frame);
        }
        if (path.linear_roll != was_.linear_roll) {
            options["linear_roll"] = path.linear_roll;
        }
        Json head = Json::object();
        for (const auto& [key, value] : root_.items()) {
            if (key != "points" && key != "pieces") {
                head[key] = value;
            } else {
                add_lists(options, head);
            }
        }
        add_lists(options, head);
        return head;
    }

    void add_lists(const Json& options, Json& head) const {
        for (const auto& [key, value] : options.items()) {
            if (head.contains(key) || !root_.contains(key)) {
                head[key] = value;
            }
        }
        if (!draft_.path.points.empty() || draft_.path.pieces.empty()) {
            head["points"] = nullptr;
        }
        if (!draft_.path.pieces.empty()) {
            head["pieces"] = nullptr;
        }
    }

    void append_points(const std::string& indent) {
        const auto entry = [&](std::size_t i) {
            const std::size_t source = draft_.sources[i].value_or(was_.points.size());
            const PathPoint point = in_axes_of_file(draft_.path.points[i], up_);
            return source < was_.points.size()
                       ? point_json(point, root_["points"][source], in_axes_of_file(was_.points[source], up_))
                       : point_json(point, nullptr, {});
        };
        append_list(draft_.path.points.size(), entry, indent, text_);
    }

    void append_pieces() {
        const auto entry = [&](std::size_t i) {
            return i < was_.pieces.size() ? piece_json(draft_.path.pieces[i], root_["pieces"][i], was_.pieces[i])
                                          : piece_json(draft_.path.pieces[i], nullptr, {});
        };
        append_list(draft_.path.pieces.size(), entry, "  ", text_);
    }

    const Draft& draft_;
    UpAxis up_;
    Json root_{{"version", path_format_version}};
    PathDescription was_;
    std::string text_;
};

}  // namespace

std::string path_as_json(const Draft& draft, std::string_view original, UpAxis up) {
    return PathWriter(draft, original, up).text();
}

bool has_comments(std::string_view json) {
    return !json.empty() && !Json::accept(json);
}

}  // namespace splinecast
