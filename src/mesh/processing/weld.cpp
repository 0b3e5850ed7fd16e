#include "mesh/processing/weld.hpp"

#include <utility>

#include <meshoptimizer.h>

#include "core/job.hpp"

namespace splinecast {
namespace {

template <typename Value>
void add_stream(std::vector<meshopt_Stream>& streams, const std::vector<Value>& values, std::size_t width = 1) {
    if (!values.empty()) {
        streams.push_back({values.data(), sizeof(Value) * width, sizeof(Value) * width});
    }
}

/// Vertices are compared by their bytes, in which -0 is not 0.
void clear_negative_zeros(std::vector<glm::vec3>& vectors) {
    for (glm::vec3& vector : vectors) {
        vector += 0.0F;
    }
}

template <typename Record>
std::vector<Index> number_records(std::vector<Record> records) {
    stop_if_cancelled();
    const std::size_t count = records.size();
    const std::size_t padded = (count + 2) / 3 * 3;  // meshoptimizer takes the records in threes, as triangles.
    records.resize(padded, Record{});
    std::vector<Index> numbers(padded);
    if (count > 0) {
        meshopt_generateVertexRemap(numbers.data(), nullptr, padded, records.data(), padded, sizeof(Record));
    }
    numbers.resize(count);
    return numbers;
}

}  // namespace

std::vector<Index> number_faces(std::vector<Face> faces) {
    return number_records(std::move(faces));
}

std::vector<Index> number_positions(std::vector<glm::vec3> positions) {
    clear_negative_zeros(positions);
    return number_records(std::move(positions));
}

Places::Places(const std::vector<Primitive>& primitives) {
    std::vector<glm::vec3> positions;
    for (const Primitive& primitive : primitives) {
        firsts_.push_back(positions.size());
        positions.insert(positions.end(), primitive.geometry.positions.begin(), primitive.geometry.positions.end());
    }
    numbers_ = number_positions(std::move(positions));
}

void weld_vertices(Geometry& geometry) {
    stop_if_cancelled();
    clear_negative_zeros(geometry.positions);
    clear_negative_zeros(geometry.normals);
    std::vector<meshopt_Stream> streams;
    add_stream(streams, geometry.positions);
    add_stream(streams, geometry.normals);
    add_stream(streams, geometry.tangents);
    add_stream(streams, geometry.attributes, geometry.attribute_width());

    std::vector<Index> numbers(geometry.positions.size());
    std::vector<Index> kept(meshopt_generateVertexRemapMulti(numbers.data(), geometry.indices.data(),
                                                             geometry.indices.size(), numbers.size(), streams.data(),
                                                             streams.size()));
    std::vector<Index> indices = std::move(geometry.indices);
    for (Index& index : indices) {
        kept[numbers[index]] = index;
        index = numbers[index];
    }
    geometry = gather_vertices(geometry, kept);
    geometry.indices = std::move(indices);
}

}  // namespace splinecast
