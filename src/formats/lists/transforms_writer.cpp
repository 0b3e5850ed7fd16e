#include "formats/lists/transforms_writer.hpp"

#include <map>

#include <fmt/core.h>

#include "core/names.hpp"
#include "formats/common/ordered_text.hpp"
#include "formats/common/text_output.hpp"

namespace splinecast {
namespace {

struct Transform {
    std::size_t index = 0;
    double distance = 0;
    Pose pose;  // All of the matrix but its shear.
    Matrix matrix{1};
};

Transform transform_of(const InstanceSet& set, std::size_t index, std::size_t first_number) {
    const Instance instance = set.at(index);
    const MeshData* mesh = set.meshes[set.pick(index)].get();
    Transform transform{first_number + index, instance.distance, instance.pose, instance.matrix()};
    if (mesh != nullptr && mesh->from_file != Matrix(1)) {
        transform.matrix *= mesh->from_file;
        transform.pose = Pose::of(instance.pose.matrix() * mesh->from_file);
        transform.pose.translation = transform.matrix[3];
    }
    return transform;
}

void append_csv(const Transform& transform, std::string& text) {
    const auto& [t, r, s] = transform.pose;
    text += std::to_string(transform.index);
    text += ',';
    append_numbers(text, {transform.distance, t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z});
    text += '\n';
}

void append_json(const Transform& transform, std::string& text) {
    const auto& [t, r, s] = transform.pose;
    text += std::to_string(transform.index);
    append_number(text += R"(,"distance":)", transform.distance);
    append_numbers(text += R"(,"position":[)", {t.x, t.y, t.z});
    append_numbers(text += R"(],"rotation":[)", {r.x, r.y, r.z, r.w});
    append_numbers(text += R"(],"scale":[)", {s.x, s.y, s.z});
    for (int i = 0; i < 4; ++i) {
        const glm::dvec4& column = transform.matrix[i];
        append_numbers(text += i == 0 ? R"(],"matrix":[)" : ",", {column.x, column.y, column.z, column.w});
    }
    text += "]}";
}

/// For each of the set's meshes, its rows' text up to the index.
std::vector<std::string> row_openings(const std::string& layer, const InstanceSet& set, bool as_json) {
    const std::string_view part = names::of(names::parts, set.part);
    std::vector<std::string> openings;
    openings.reserve(set.meshes.size());
    for (const auto& mesh : set.meshes) {
        openings.push_back(
            as_json ? fmt::format(R"({{"layer":{},"part":"{}","mesh":{},"index":)", json_quoted(layer), part,
                                  mesh ? json_quoted(mesh->label) : "null")
                    : fmt::format("{},{},{},", csv_quoted(layer), part, mesh ? csv_quoted(mesh->label) : ""));
    }
    return openings;
}

}  // namespace

void write_transforms(const Model& model, const Output& output, Sink& sink) {
    const bool as_json = output.format == OutputFormat::json;
    OutputStream& file = sink.open(output.file);
    file.append(as_json ? R"({"version":1,"instances":[)"
                        : "layer,part,mesh,index,distance,x,y,z,qx,qy,qz,qw,sx,sy,sz\n");
    std::size_t written = 0;
    for (const Layer& layer : model.layers) {
        std::map<Part, std::size_t> numbers;
        for (const InstanceSet& set : layer.plan().laid) {
            if (set.moves) {
                continue;
            }
            const std::vector<std::string> openings = row_openings(layer.name(), set, as_json);
            const std::size_t first_number = numbers[set.part];
            write_rows(file, {set.count, [&](std::size_t index, std::string& text) {
                                  if (as_json) {
                                      text += written + index == 0 ? "\n" : ",\n";
                                  }
                                  text += openings[set.pick(index)];
                                  (as_json ? append_json : append_csv)(transform_of(set, index, first_number), text);
                              }});
            numbers[set.part] += set.count;
            written += set.count;
        }
    }
    file.append(as_json ? "\n]}\n" : "");
}

}  // namespace splinecast
