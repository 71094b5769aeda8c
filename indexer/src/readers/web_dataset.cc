#include "readers/web_dataset.h"

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "readers/line_reader.h"
#include "readers/record_fields.h"

namespace fovea::readers {
namespace {

struct Sample {
    std::vector<fs::path> images, texts;
    size_t texts_read = 0;
    std::string caption;
    Figure record;
};

bool is_sample_text(const fs::path& file) {
    const std::string extension = lower_case(file.extension().native());
    return extension == ".txt" || extension == ".caption" || extension == ".json";
}

/// By the path that a sample's files share. That ends at the name's last dot or, in a shard, at its first.
std::map<std::string, Sample> samples_among(const std::vector<fs::path>& files, bool is_shard) {
    std::map<std::string, Sample> samples;
    for (const fs::path& file : files) {
        if (is_sample_text(file)) samples[fs::path(file).replace_extension()].texts.push_back(file);
    }
    for (const fs::path& file : files) {
        if (samples.empty() || !is_image(file)) continue;
        const std::string name = file.filename();
        auto sample = samples.find(fs::path(file).replace_extension());
        if (sample == samples.end() && is_shard)
            sample = samples.find(file.parent_path() / name.substr(0, name.find('.')));
        if (sample != samples.end()) sample->second.images.push_back(file);
    }
    return samples;
}

void read_sample_text(const Document& document, Sample& sample) {
    check_size(document.tree.size(document.path), limits::record_bytes, "a record's text");
    std::string text;
    for (LineReader lines(document.tree.open(document.path)); lines.next();) {
        require_utf8(lines.line());
        if (const std::string_view line = trimmed(lines.line()); !line.empty())
            text.append(text.empty() ? "" : " ").append(line);
    }
    if (content_extension(document.path) == ".json") {
        if (text.starts_with('{')) fill_record(text, sample.record);
    } else if (text.find_first_not_of("0123456789.,-e ") !=
               std::string::npos) {  // Not boxes or a class's number.
        sample.caption = text;
    }
}

}  // namespace

void read_samples(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                  FigureOutlet& outlet) {
    DescribedFiles& described = outlet.described;
    std::map<std::string, Sample> samples =
        samples_among(files, !files.empty() && tree.on_disk(files[0]) != files[0]);
    for (const fs::path& file : files) {
        if (!is_sample_text(file) || described.is_articles(file.parent_path()) ||
            described.is_supplement(file))
            continue;
        Sample& sample = samples.at(fs::path(file).replace_extension());
        std::erase_if(sample.images,
                      [&](const fs::path& image) { return described.is_records_image(image); });
        if (sample.images.empty() || !tree.is_within(file, input.path)) continue;
        try {
            read_sample_text({tree, file, input}, sample);
        } catch (const Error& error) {
            outlet.warn(Document{tree, file, input}.origin(), std::string(error.what()) + "; it is not read");
        }
        if (++sample.texts_read < sample.texts.size()) continue;
        Figure record = std::move(sample.record);
        if (!sample.caption.empty()) record.caption = std::move(sample.caption);
        if (record.caption.empty() && record.title.empty()) continue;
        for (const fs::path& text : sample.texts) described.add_supplement(text);
        for (const fs::path& image : sample.images) {
            if (!tree.is_within(image, input.path)) continue;
            described.add_supplement(image);
            outlet.add_sample(record, {tree, image, input});
            record.id.clear();
        }
    }
}

}  // namespace fovea::readers
