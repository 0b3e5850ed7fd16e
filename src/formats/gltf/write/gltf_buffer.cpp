#include "formats/gltf/write/gltf_buffer.hpp"

#include <bit>
#include <cstring>

#include <glm/gtc/type_ptr.hpp>

#include "core/job.hpp"
#include "core/parallel.hpp"

namespace splinecast {
namespace {

constexpr std::size_t instances_per_job = 32'768;
constexpr int no_target = 0;

/// The greatest 16-bit index restarts a strip, so it cannot name a vertex.
constexpr std::size_t most_short_vertices = 65'535;

/// Four positions are read as three vectors of four floats, since GCC will not vectorise a plain search.
Box bounds_of_positions(const std::vector<glm::vec3>& positions) {
    using Four = float __attribute__((vector_size(4 * sizeof(float))));
    using FourPositions = std::array<glm::vec3, 4>;
    const glm::vec3& last = positions.back();
    auto least = std::bit_cast<std::array<Four, 3>>(FourPositions{last, last, last, last});
    auto most = least;
    const std::size_t whole = positions.size() / 4 * 4;
    for (std::size_t i = 0; i < whole; i += 4) {
        for (std::size_t part = 0; part < 3; ++part) {
            Four own;
            std::memcpy(&own, &positions[i].x + 4 * part, sizeof own);
            least[part] = least[part] < own ? least[part] : own;
            most[part] = most[part] > own ? most[part] : own;
        }
    }
    Box box;
    const auto add = [&](const glm::vec3& position) { box.add(position); };
    std::ranges::for_each(std::bit_cast<FourPositions>(least), add);
    std::ranges::for_each(std::bit_cast<FourPositions>(most), add);
    std::ranges::for_each(std::span(positions).subspan(whole), add);
    return box;
}

Fill fill_for(const std::vector<BlockPlan>& plans, std::size_t block) {
    return plans[block].pattern == block ? Fill::everything : Fill::shape;
}

struct Poses {
    std::vector<glm::vec3> translations;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;

    void add(const Pose& pose) {
        translations.emplace_back(pose.translation);
        rotations.emplace_back(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
        scales.emplace_back(pose.scale);
    }
};

/// The poses of the next `count` instances of the mesh, from instance `index` on, relative to `origin`.
Poses gather_poses(const InstanceSet& set, std::size_t mesh, std::size_t index, std::size_t count, const Vec3& origin) {
    Poses poses;
    for (; poses.scales.size() < count; ++index) {
        if (set.pick(index) == mesh) {
            const Pose pose = set.at(index).pose;
            poses.add({pose.translation - origin, pose.rotation, pose.scale});
        }
    }
    return poses;
}

}  // namespace

int GltfBuffer::add_view(std::uint64_t bytes, int target, std::size_t stride) {
    views_.push_back({size_, bytes, stride, target});
    size_ += glb::aligned(bytes);
    return static_cast<int>(views_.size()) - 1;
}

Json GltfBuffer::views() const {
    Json views = Json::array();
    for (const auto& [offset, bytes, stride, target, decoded] : views_) {
        Json view{{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes}};
        if (decoded) {
            view["byteStride"] = decoded->stride;
            view["count"] = decoded->count;
            view["mode"] = target == TINYGLTF_TARGET_ARRAY_BUFFER ? "ATTRIBUTES" : "TRIANGLES";
            view = {{"buffer", 1},
                    {"byteOffset", decoded->offset},
                    {"byteLength", decoded->count * decoded->stride},
                    {"extensions", {{meshopt_extension, view}}}};
        }
        if (stride > 0) {
            view["byteStride"] = stride;
        }
        if (target != no_target) {
            view["target"] = target;
        }
        views.push_back(std::move(view));
    }
    return views;
}

int GltfBuffer::add_accessor(int view, std::size_t count, std::size_t width, int component_type) {
    tinygltf::Accessor& accessor = model_.accessors.emplace_back();
    accessor.bufferView = view;
    accessor.count = count;
    accessor.type =
        std::array{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4}.at(width - 1);
    accessor.componentType = component_type;
    return static_cast<int>(model_.accessors.size()) - 1;
}

int GltfBuffer::add_floats(std::size_t count, std::size_t width, int target) {
    return add_accessor(add_view(count * width * sizeof(float), target), count, width);
}

tinygltf::Primitive GltfBuffer::primitive_for(const Surface& surface) const {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    if (const std::optional<std::size_t> material = materials_->number_of(surface.material.get())) {
        primitive.material = static_cast<int>(*material);
    }
    return primitive;
}

void GltfBuffer::add_primitive(tinygltf::Primitive primitive, const Pose& pose, Meshes& meshes) {
    // Primitives in floats all fit one pose, so they gather in one mesh whatever has come between them.
    const auto same = std::ranges::find_if(meshes.rbegin(), meshes.rend(), [&](const PosedMesh& mesh) {
        return mesh.pose.translation == pose.translation && mesh.pose.scale == pose.scale;
    });
    const bool has_room = same != meshes.rend() && same->primitives.size() < most_primitives;
    (has_room ? *same : meshes.emplace_back(PosedMesh{pose})).primitives.push_back(std::move(primitive));
}

tinygltf::Primitive GltfBuffer::add_pattern(const Surface& surface, const Counts& counts) {
    tinygltf::Primitive primitive = primitive_for(surface);
    const bool is_short = counts.vertices <= most_short_vertices;
    const std::size_t corners = 3 * counts.triangles;
    primitive.indices = add_accessor(
        add_view(corners * (is_short ? sizeof(std::uint16_t) : sizeof(Index)), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER),
        corners, 1, is_short ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    if (const std::size_t stride = surface.attribute_width() * sizeof(float); stride > 0) {
        const int view = add_view(counts.vertices * stride, TINYGLTF_TARGET_ARRAY_BUFFER, stride);
        for (const Attribute& attribute : surface.attributes) {
            primitive.attributes[attribute.name] = add_accessor(view, counts.vertices, attribute.width);
            model_.accessors.back().byteOffset = *surface.attribute_offset(attribute.name) * sizeof(float);
        }
    }
    return primitive;
}

void GltfBuffer::add_shape(const Surface& surface, const Counts& counts, tinygltf::Primitive& primitive) {
    primitive.attributes["POSITION"] = add_floats(counts.vertices, 3, TINYGLTF_TARGET_ARRAY_BUFFER);
    model_.accessors.back().minValues = model_.accessors.back().maxValues = {0, 0, 0};
    primitive.attributes["NORMAL"] = add_floats(counts.vertices, 3, TINYGLTF_TARGET_ARRAY_BUFFER);
    if (surface.has_tangents) {
        primitive.attributes["TANGENT"] = add_floats(counts.vertices, 4, TINYGLTF_TARGET_ARRAY_BUFFER);
    }
}

void GltfBuffer::add_source(const std::shared_ptr<const BlockSource>& source, const Packing& packing, Chunks& chunks) {
    packing.compression == Compression::none ? add_plain_source(source, chunks)
                                             : add_packed_source(source, packing, chunks);
}

void GltfBuffer::add_plain_source(const std::shared_ptr<const BlockSource>& source, Chunks& chunks) {
    // For each block, a primitive for each surface that it draws.
    const auto all = std::make_shared<std::vector<std::map<std::size_t, tinygltf::Primitive>>>();
    for (const BlockPlan& plan : source->blocks()) {
        const std::size_t block = all->size();
        const Fill what = fill_for(source->blocks(), block);
        all->emplace_back();
        for (std::size_t i = 0; i < plan.counts.size(); ++i) {
            if (plan.counts[i].triangles > 0) {
                tinygltf::Primitive& primitive = all->back()[i] =
                    what == Fill::everything ? add_pattern(source->surfaces()[i], plan.counts[i])
                                             : (*all)[plan.pattern].at(i);
                add_shape(source->surfaces()[i], plan.counts[i], primitive);
                add_primitive(primitive, {}, chunks[plan.chunk]);
            }
        }
        jobs_.emplace_back([=, this](Worker& worker) { write_block(worker, *source, block, (*all)[block]); });
    }
}

int GltfBuffer::add_mesh(const std::string& name, std::vector<tinygltf::Primitive> primitives) {
    tinygltf::Mesh& mesh = model_.meshes.emplace_back();
    mesh.name = name;
    mesh.primitives = std::move(primitives);
    return static_cast<int>(model_.meshes.size()) - 1;
}

int GltfBuffer::add_camera(const std::string& name, double fov) {
    constexpr double nearest = 0.1;
    constexpr double furthest = 10'000;
    tinygltf::Camera& camera = model_.cameras.emplace_back();
    camera.name = name;
    camera.type = "perspective";
    camera.perspective.yfov = fov;
    camera.perspective.znear = nearest;
    camera.perspective.zfar = furthest;
    return static_cast<int>(model_.cameras.size()) - 1;
}

void GltfBuffer::add_motion(const std::string& name, const std::vector<Motion::Moment>& moments, const Vec3& origin,
                            std::size_t node) {
    const std::size_t count = moments.size();
    const int times = add_floats(count, 1, no_target);
    model_.accessors.back().minValues = {static_cast<float>(moments.front().time)};
    model_.accessors.back().maxValues = {static_cast<float>(moments.back().time)};
    const int translations = add_floats(count, 3, no_target);
    const int rotations = add_floats(count, 4, no_target);
    if (model_.animations.empty()) {
        model_.animations.emplace_back().name = name;
    }
    tinygltf::Animation& animation = model_.animations.front();
    for (const auto& [path, values] : {std::pair{"translation", translations}, {"rotation", rotations}}) {
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = static_cast<int>(animation.samplers.size());
        channel.target_node = static_cast<int>(node);
        channel.target_path = path;
        animation.samplers.emplace_back().input = times;
        animation.samplers.back().output = values;
    }
    for (std::size_t first = 0; first < count; first += instances_per_job) {
        jobs_.emplace_back([=, this, &moments](Worker& worker) {
            std::vector<float> own_times;
            Poses poses;
            for (const auto& [time, position, rotation] :
                 std::span(moments).subspan(first, std::min(instances_per_job, count - first))) {
                own_times.push_back(static_cast<float>(time));
                poses.add({position - origin, rotation});
            }
            write_accessor(worker, times, bytes_of(own_times), first * sizeof(float));
            write_accessor(worker, translations, bytes_of(poses.translations), first * sizeof(glm::vec3));
            write_accessor(worker, rotations, bytes_of(poses.rotations), first * sizeof(glm::vec4));
        });
    }
}

GltfBuffer::InstanceAccessors GltfBuffer::add_instances(const InstanceSet& set, std::size_t mesh, const Vec3& origin) {
    const std::size_t count = set.uses(mesh);
    const InstanceAccessors accessors{add_floats(count, 3, no_target), add_floats(count, 4, no_target),
                                      add_floats(count, 3, no_target)};
    const auto held = std::make_shared<const InstanceSet>(set);
    std::size_t done = 0;
    for (std::size_t index = 0; index < set.count; ++index) {
        if (set.pick(index) == mesh && done++ % instances_per_job == 0) {
            jobs_.emplace_back([=, this, first = done - 1](Worker& worker) {
                const Poses poses =
                    gather_poses(*held, mesh, index, std::min(instances_per_job, count - first), origin);
                write_accessor(worker, accessors.translation, bytes_of(poses.translations), first * sizeof(glm::vec3));
                write_accessor(worker, accessors.rotation, bytes_of(poses.rotations), first * sizeof(glm::vec4));
                write_accessor(worker, accessors.scale, bytes_of(poses.scales), first * sizeof(glm::vec3));
            });
        }
    }
    return accessors;
}

int GltfBuffer::add_bytes(std::string_view bytes) {
    const int view = add_view(bytes.size(), no_target);
    jobs_.emplace_back([=, this](Worker& worker) { write_view(worker, view, bytes); });
    return view;
}

void GltfBuffer::write_block(Worker& worker, const BlockSource& source, std::size_t block,
                             const std::map<std::size_t, tinygltf::Primitive>& primitives) {
    const Fill what = fill_for(source.blocks(), block);
    std::vector<Counts> done(source.surfaces().size());
    source.fill_in_portions(block, what, worker.parts, [&] {
        for (const auto& [surface, primitive] : primitives) {
            const Geometry& part = worker.parts[surface];
            if (what == Fill::everything) {
                write_pattern(worker, primitive, source.surfaces()[surface], part, done[surface]);
                done[surface].triangles += part.triangle_count();
            }
            if (!part.positions.empty()) {
                write_shape(worker, primitive, part, done[surface]);
                done[surface].vertices += part.positions.size();
            }
        }
    });
}

void GltfBuffer::write_view(Worker& worker, int view, std::string_view bytes, std::uint64_t offset) const {
    const View& whole = views_[static_cast<std::size_t>(view)];
    const std::uint64_t start = worker.start + whole.offset;
    worker.file.write_at(start + offset, bytes);
    if (offset + bytes.size() == whole.bytes) {
        worker.file.write_at(start + whole.bytes, std::string(glb::aligned(whole.bytes) - whole.bytes, '\0'));
    }
}

void GltfBuffer::write_accessor(Worker& worker, int accessor, std::string_view bytes, std::uint64_t offset) const {
    write_view(worker, model_.accessors[static_cast<std::size_t>(accessor)].bufferView, bytes, offset);
}

void GltfBuffer::write_shape(Worker& worker, const tinygltf::Primitive& primitive, const Geometry& part,
                             const Counts& done) {
    const int positions = primitive.attributes.at("POSITION");
    tinygltf::Accessor& accessor = model_.accessors[static_cast<std::size_t>(positions)];
    Box box = bounds_of_positions(part.positions);
    if (done.vertices > 0) {
        box.add(glm::make_vec3(accessor.minValues.data()));
        box.add(glm::make_vec3(accessor.maxValues.data()));
    }
    accessor.minValues = {box.min.x, box.min.y, box.min.z};
    accessor.maxValues = {box.max.x, box.max.y, box.max.z};
    write_accessor(worker, positions, bytes_of(part.positions), done.vertices * sizeof(glm::vec3));
    write_accessor(worker, primitive.attributes.at("NORMAL"), bytes_of(part.normals),
                   done.vertices * sizeof(glm::vec3));
    if (!part.tangents.empty()) {
        write_accessor(worker, primitive.attributes.at("TANGENT"), bytes_of(part.tangents),
                       done.vertices * sizeof(glm::vec4));
    }
}

void GltfBuffer::write_pattern(Worker& worker, const tinygltf::Primitive& primitive, const Surface& surface,
                               const Geometry& part, const Counts& done) const {
    const auto write_indices = [&]<typename Stored>(std::vector<Stored>& stored) {
        stored.resize(part.indices.size());
        std::ranges::transform(part.indices, stored.begin(), [base = static_cast<Index>(done.vertices)](Index index) {
            return static_cast<Stored>(base + index);
        });
        write_accessor(worker, primitive.indices, bytes_of(stored), 3 * done.triangles * sizeof(Stored));
    };
    const int type = model_.accessors[static_cast<std::size_t>(primitive.indices)].componentType;
    type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ? write_indices(worker.short_indices)
                                                   : write_indices(worker.long_indices);
    if (!surface.attributes.empty()) {
        write_accessor(worker, primitive.attributes.at(surface.attributes.front().name), bytes_of(part.attributes),
                       done.vertices * surface.attribute_width() * sizeof(float));
    }
}

void GltfBuffer::write(OutputStream& file, std::uint64_t start) {
    file.reserve(start + size_);
    std::vector<Worker> workers(thread_count(), Worker{AlignedWriter(file), start});
    ProgressMeter progress("writing", jobs_.size());
    // The tasks start in order, so that the file grows from its start.
    parallel_in_order(jobs_.size(), [&](std::size_t job, std::size_t worker) {
        jobs_[job](workers[worker]);
        workers[worker].file.flush();
        progress.advance();
    });
}

}  // namespace splinecast
