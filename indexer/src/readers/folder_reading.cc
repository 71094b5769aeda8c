#include "readers/folder_reading.h"

#include "fovea/error.h"
#include "readers/reader.h"

namespace fovea::readers {
namespace {

std::string kind_name(const fs::path& file) {
    const std::string extension = content_extension(file);
    return extension.size() > 1 ? extension.substr(1) : "no extension";
}

}  // namespace

void survey_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                      Survey& survey) {
    for (const fs::path& file : files) {
        try {
            const Reader* reader = file == input.path ? &reader_for_named(file) : reader_for(file);
            if (reader != nullptr && reader->survey != nullptr) reader->survey({tree, file, input}, survey);
        } catch (const Error&) {
            continue;
        }
    }
}

void read_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                    FigureOutlet& outlet) {
    std::vector<fs::path> unknown;
    for (const bool names_supplements : {true, false}) {
        for (const fs::path& file : files) {
            const Reader* reader = reader_for(file);
            if (is_image(file) || (reader != nullptr && reader->names_supplements) != names_supplements ||
                outlet.described.is_supplement(file))
                continue;
            const Document document{tree, file, input};
            try {
                if (reader == nullptr || !reader->read(document, outlet)) unknown.push_back(file);
            } catch (const Error& error) {
                outlet.refuse(document, 0, error.what());
            }
        }
    }
    for (const fs::path& file : unknown) {
        if (!outlet.described.is_supplement(file)) outlet.pass_over(kind_name(file));
    }
}

void read_loose_images(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                       FigureOutlet& outlet) {
    const DescribedFiles& described = outlet.described;
    for (const fs::path& file : files) {
        if (!is_image(file) || described.is_articles(file.parent_path()) || described.is_supplement(file))
            continue;
        const Document image{tree, file, input};
        if (described.has_records_images(file.parent_path())) {
            if (!described.is_records_image(file)) outlet.pass_over(kind_name(file));
        } else if (described.is_inside_article(file, input.path) && !tree.is_within(file, input.path)) {
            outlet.refuse_only(image.origin(), link_leaves_article);
        } else {
            outlet.add_loose_image(image, file.lexically_relative(input.path.parent_path()));
        }
    }
}

}  // namespace fovea::readers
