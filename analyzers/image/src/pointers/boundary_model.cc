#include "pointers/boundary_model.h"

#include <opencv2/imgproc.hpp>

#include "network/matrix_bytes.h"

namespace fovea {
namespace {

using Scores = std::array<float, part_count>;  // Logarithms, by part.
constexpr int noise = int(Part::noise), flank_out = int(Part::flank_out);
constexpr float impossible = -1e9F;
constexpr float noise_prior = -2.3F;  // About one segment in ten.
constexpr int most_segments = 36, kept_beliefs = 6;

int wrapped(int i, size_t count) {
    return (i + 2 * int(count)) % int(count);
}

cv::Point2f segment(const Boundary& boundary, int i) {
    return boundary[wrapped(i + 1, boundary.size())] - boundary[wrapped(i, boundary.size())];
}

/// pdf(d_i | f) for every segment and part. In the extended neighbourhood the angles may be measured to
/// segment i - 2 or i + 2, at the price of calling the segment between noise.
std::vector<Scores> densities(const BoundaryModel& model, const Boundary& boundary) {
    const int count = int(boundary.size());
    std::vector<Scores> scores(count);
    std::vector<int> lengths(count);
    for (int i = 0; i < count; ++i) {
        lengths[i] = BoundaryModel::length_bin(boundary, i);
        scores[i].fill(impossible);
        scores[i][noise] = model.length_densities(noise, lengths[i]) + noise_prior;
    }
    for (int i = 0; i < count; ++i) {
        const auto price = [&](int step) {
            return std::abs(step) == 1 ? 0 : std::min(0.F, scores[wrapped(i + step / 2, count)][noise]);
        };
        for (const auto& [before, after] : {std::pair(-1, 1), {-1, 2}, {-2, 1}, {-2, 2}}) {
            const int bin = BoundaryModel::angle_bin(boundary, i + before, i, i + after);
            for (int part = 0; part < noise; ++part) {
                scores[i][part] = std::max(scores[i][part], model.angle_densities(part, bin) +
                                                                model.length_densities(part, lengths[i]) +
                                                                price(before) + price(after));
            }
        }
    }
    return scores;
}

float compatibility(const BoundaryModel& model, int first, int second) {
    return first == noise || second == noise ? noise_prior : model.successors(first, second);
}

/// Equation 2: r_i(f) = max over the pairs (a, b) that may flank f of pdf(d_i-1 | a) + pdf(d_i | f) +
/// pdf(d_i+1 | b). A neighbour's density counts for at most the segment's own, so that good neighbours
/// cannot carry a label that does not fit.
std::vector<Scores> unary_terms(const BoundaryModel& model, const std::vector<Scores>& own) {
    constexpr float possible = -5;
    std::vector<Scores> terms = own;
    for (int i = 0; i < std::ssize(own); ++i) {
        const Scores &previous = own[wrapped(i - 1, own.size())], &next = own[wrapped(i + 1, own.size())];
        for (int part = 0; part < noise; ++part) {
            float before = impossible, after = impossible;
            for (int other = 0; other < part_count; ++other) {
                if (compatibility(model, other, part) > possible) before = std::max(before, previous[other]);
                if (compatibility(model, part, other) > possible) after = std::max(after, next[other]);
            }
            terms[i][part] += std::log(1 + std::exp(std::min(0.F, before - own[i][part])) +
                                       std::exp(std::min(0.F, after - own[i][part])));
        }
    }
    return terms;
}

/// Equation 1: max-product belief propagation. On a ring, messages settle in two laps each way.
std::vector<Scores> beliefs_of(const BoundaryModel& model, const std::vector<Scores>& unary) {
    const int count = int(unary.size());
    std::vector<Scores> beliefs = unary;
    for (const int step : {1, -1}) {
        Scores message{};
        for (int visit = 0; visit < 2 * count; ++visit) {
            const int i = wrapped(visit * step, count);
            Scores onward;
            onward.fill(impossible);
            for (int part = 0; part < part_count; ++part) {
                if (visit >= count) beliefs[i][part] += message[part];
                for (int other = 0; other < part_count; ++other) {
                    const float pair =
                        step > 0 ? compatibility(model, part, other) : compatibility(model, other, part);
                    onward[other] = std::max(onward[other], message[part] + unary[i][part] + pair);
                }
            }
            const float largest = std::ranges::max(onward);
            for (int part = 0; part < part_count; ++part) message[part] = onward[part] - largest;
        }
    }
    return beliefs;
}

/// Prunes each segment's labels to those of highest belief, plus the noise label.
void keep_believed(std::vector<Scores>& own, const std::vector<Scores>& beliefs) {
    for (size_t i = 0; i < own.size(); ++i) {
        Scores ranked = beliefs[i];
        std::ranges::nth_element(ranked, ranked.begin() + kept_beliefs - 1, std::greater());
        for (int part = 0; part < noise; ++part) {
            if (beliefs[i][part] < ranked[kept_beliefs - 1]) own[i][part] = impossible;
        }
    }
}

struct Labelling {
    std::vector<Part> parts;  ///< From segment `first` on.
    int first = 0;
    float score = impossible;
};

/// The dynamic programme: the best labels for the whole boundary, given that the head starts at segment
/// `first`. Its state is the last label that was not noise.
Labelling best_lap(const BoundaryModel& model, const std::vector<Scores>& own, int first) {
    const int count = int(own.size());
    std::vector<std::array<int, part_count>> came_from(count);
    Scores totals;
    totals.fill(impossible);
    totals[flank_out] = own[first][flank_out];
    for (int t = 1; t < count; ++t) {
        const Scores& here = own[wrapped(first + t, count)];
        Scores next = totals;
        for (int part = 0; part < noise; ++part) {
            next[part] += here[noise];
            came_from[t][part] = noise;
            // The label sequence may pass the tip only once.
            for (int last = 0; last < (part == flank_out ? 1 : noise); ++last) {
                const float total = totals[last] + model.successors(last, part) + here[part];
                if (total > next[part]) std::tie(next[part], came_from[t][part]) = std::pair(total, last);
            }
        }
        totals = next;
    }
    int state = int(Part::flank_back);
    Labelling lap{std::vector(count, Part::flank_out), first, totals[state]};
    for (int t = count - 1; t > 0; --t) {
        const int last = came_from[t][state];
        lap.parts[t] = Part(last == noise ? noise : state);
        if (last != noise) state = last;
    }
    return lap;
}

/// The tail: midway between the end of the outward side and the start of the return side.
cv::Point2f tail_of(const Recognition& found) {
    const bool bare = found.kind == PointerKind::arrowhead;
    const Part last_out = bare ? Part::flank_out : Part::bend_out,
               first_back = bare ? Part::flank_back : Part::bend_back;
    const Part last_back = Part::flank_back;
    int out = 0, back = int(found.parts.size()) - 1;
    for (int i = 0; i < std::ssize(found.parts); ++i) {
        if (found.parts[i] <= last_out) out = i;
        if (found.parts[i] >= first_back && found.parts[i] <= last_back) back = std::min(back, i);
    }
    return (found.boundary[wrapped(out + 1, found.parts.size())] + found.boundary[back]) / 2;
}

}  // namespace

int BoundaryModel::angle_bin(const Boundary& boundary, int before, int i, int after) {
    const auto bin = [&](int from, int to) {
        const cv::Point2f a = segment(boundary, from), b = segment(boundary, to);
        return wrapped(cvRound(cv::fastAtan2(float(a.cross(b)), a.dot(b)) * angle_bins / 360), angle_bins);
    };
    return bin(before, i) * angle_bins + bin(i, after);
}

int BoundaryModel::length_bin(const Boundary& boundary, int i) {
    const float area = float(cv::contourArea(boundary)) + 1e-3F;
    const cv::Point2f edge = segment(boundary, i);
    return std::clamp(cvFloor(std::log2(edge.dot(edge) / area + 1e-6F)) + 7, 0, length_bins - 1);
}

std::string BoundaryModel::serialise() const {
    ByteWriter writer;
    for (const cv::Mat1f& table : {angle_densities, length_densities, successors})
        write_halves(writer, table);
    for (const HiddenMarkov& chain : classes) {
        writer.fixed<std::uint8_t>(chain.transitions.rows);
        write_halves(writer, chain.transitions);
        write_halves(writer, chain.emissions);
    }
    return writer.bytes;
}

BoundaryModel BoundaryModel::parse(std::string_view bytes) {
    ByteReader reader(bytes);
    BoundaryModel model{read_halves(reader, part_count, angle_bins * angle_bins),
                        read_halves(reader, part_count, length_bins),
                        read_halves(reader, part_count, part_count)};
    for (HiddenMarkov& chain : model.classes) {
        const int states = reader.fixed<std::uint8_t>();
        chain = {read_halves(reader, states, states), read_halves(reader, states, part_count)};
    }
    reader.expect_end();
    return model;
}

std::optional<Recognition> recognise_boundary(const BoundaryModel& model, const Boundary& boundary,
                                              Vicinity tip) {
    if (boundary.size() < 3 || boundary.size() > most_segments) return std::nullopt;
    std::vector<Scores> own = densities(model, boundary);
    keep_believed(own, beliefs_of(model, unary_terms(model, own)));
    Labelling best;
    for (int first = 0; first < std::ssize(boundary); ++first) {
        if (own[first][flank_out] == impossible || length_of(boundary[first] - tip.centre) > tip.radius)
            continue;
        if (Labelling lap = best_lap(model, own, first); lap.score > best.score) best = std::move(lap);
    }
    if (best.score < impossible / 2) return std::nullopt;
    Recognition found{.boundary = boundary, .parts = best.parts};
    std::rotate(found.boundary.begin(), found.boundary.begin() + best.first, found.boundary.end());
    std::vector<int> symbols;
    for (const Part part : best.parts) {
        if (part != Part::noise) symbols.push_back(int(part));
    }
    std::array<double, 3> likelihoods{};
    std::ranges::transform(model.classes, likelihoods.begin(),
                           [&](const HiddenMarkov& chain) { return chain.log_likelihood(symbols); });
    // Curved arrows are rare, and a ragged straight shaft can pass for one.
    likelihoods[size_t(PointerKind::curved_arrow)] -= 4;
    const auto* likeliest = std::ranges::max_element(likelihoods);
    found.kind = PointerKind(likeliest - likelihoods.begin());
    found.score = float(best.score + *likeliest) / (boundary.size() + 3);
    // A blunt tip leaves noise between the flanks.
    const auto blunt =
        std::find_if(best.parts.rbegin(), best.parts.rend(), [](Part part) { return part != Part::noise; });
    found.tip =
        (found.boundary[0] + found.boundary[wrapped(int(best.parts.rend() - blunt), boundary.size())]) / 2;
    found.tail = tail_of(found);
    return found;
}

}  // namespace fovea
