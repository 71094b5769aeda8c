#include "fovea/region_list.h"

#include "box_bytes.h"
#include "fovea/vector_table.h"

namespace fovea {
namespace {

constexpr std::uint8_t version = 2;
constexpr size_t shape_bytes = 22;
constexpr size_t record_bytes = shape_bytes + descriptor_bins + sizeof(ModelId) + box_bytes + 4;

template <class ShapeType>
auto features(ShapeType& s) {
    return std::array{&s.area,   &s.centroid.x,   &s.centroid.y,  &s.box.x0,     &s.box.y0,    &s.box.x1,
                      &s.box.y1, &s.eccentricity, &s.orientation, &s.major_axis, &s.minor_axis};
}

Shape read_shape(ByteReader& in) {
    ByteReader fields(in.raw(shape_bytes));
    Shape shape;
    for (float* feature : features(shape))
        *feature = static_cast<float>(fields.fixed<std::uint16_t>()) * (1.F / 65535);
    return shape;
}

}  // namespace

std::string serialise_regions(std::span<const Region> regions) {
    ByteWriter out;
    out.fixed(version);
    out.varint(regions.size());
    for (const auto& [box, descriptor, panel, level] : regions) {
        for (const float* feature : features(descriptor.shape)) {
            out.fixed(static_cast<std::uint16_t>(std::lrint(std::clamp(*feature, 0.F, 1.F) * 65535)));
        }
        out.raw(descriptor.bins.data(), descriptor.bins.size());
        out.fixed(descriptor.signature.model);
        write_box(out, box);
        out.fixed(static_cast<std::uint16_t>(panel));
        out.fixed(static_cast<std::uint16_t>(level));
    }
    for (const Region& region : regions) {
        write_vector(out, region.descriptor.signature);
        out.varint(region.descriptor.extras.size());
        for (const auto& [name, values] : region.descriptor.extras) {
            out.text(name);
            out.varint(values.size());
            out.raw(values.data(), values.size());
        }
    }
    return std::move(out.bytes);
}

std::string serialise_descriptors(std::span<const Descriptor> descriptors) {
    std::vector<Region> regions;
    for (const Descriptor& descriptor : descriptors) regions.push_back({{}, descriptor});
    return serialise_regions(regions);
}

RegionList::RegionList(std::string_view bytes) {
    if (bytes.empty()) return;
    ByteReader in(bytes);
    read_version(in, version, "regions");
    size_ = in.count(record_bytes + 1);
    records_ = in.raw(size_ * record_bytes);
    extras_ = bytes.substr(records_.end() - bytes.begin());
    for (size_t i = 0; i < size_; ++i) {
        in.raw(sizeof(ModelId) + sizeof(float));
        in.text();
        for (size_t texts = 2 * in.count(2); texts > 0; --texts) in.text();
    }
    in.expect_end();
}

Box RegionList::box(size_t index) const {
    ByteReader in(records_.substr(index * record_bytes + shape_bytes + descriptor_bins + sizeof(ModelId)));
    return read_box(in);
}

NearestRegion RegionList::nearest(std::span<const Descriptor> examples,
                                  const DistanceWeights& weights) const {
    NearestRegion nearest;
    for (size_t i = 0; i < size_; ++i) {
        ByteReader in(records_.substr(i * record_bytes));
        const Shape shape = read_shape(in);
        const Bins bins(reinterpret_cast<const std::uint8_t*>(in.raw(descriptor_bins).data()),
                        descriptor_bins);
        const auto model = in.fixed<ModelId>();
        for (const Descriptor& example : examples) {
            if (example.signature.model != model) continue;
            const float distance = weights.shape * shape_distance(example.shape, shape) +
                                   chi_square(example.bins, bins, weights);
            if (nearest.index < 0 || distance < nearest.distance) nearest = {static_cast<int>(i), distance};
        }
    }
    return nearest;
}

std::vector<Region> RegionList::regions() const {
    std::vector<Region> regions(size_);
    ByteReader in(records_);
    ByteReader extras(extras_);
    for (auto& [box, descriptor, panel, level] : regions) {
        descriptor.shape = read_shape(in);
        std::memcpy(descriptor.bins.data(), in.raw(descriptor_bins).data(), descriptor_bins);
        in.raw(sizeof(ModelId));
        descriptor.signature = read_vector(extras);
        box = read_box(in);
        panel = in.fixed<std::uint16_t>();
        level = in.fixed<std::uint16_t>();
        for (size_t left = extras.count(); left > 0; --left) {
            const std::string name(extras.text());
            const std::string_view values = extras.text();
            descriptor.extras[name].assign(values.begin(), values.end());
        }
    }
    return regions;
}

std::vector<Descriptor> RegionList::descriptors() const {
    std::vector<Descriptor> descriptors;
    for (Region& region : regions()) descriptors.push_back(std::move(region.descriptor));
    return descriptors;
}

}  // namespace fovea
