#pragma once

#include "readers/document.h"

namespace fovea::readers {

class FigureOutlet;
struct Survey;

/// Reads one kind of file. To add a kind, define an `extern const Reader` and list it in reader_table.cc.
struct Reader {
    std::string_view extensions;  ///< In lower case, parted by spaces: ".xml .nxml".
    /// Hands the figures to the outlet. False if the file is of another format. Throws Error to refuse it.
    bool (*read)(const Document& document, FigureOutlet& outlet) = nullptr;
    /// Optional. Runs on all inputs before any is read, to learn what one file says about another.
    void (*survey)(const Document& document, Survey& survey) = nullptr;
    /// Why a file that the user named is refused when `read` gives false.
    std::string_view other_format;
    /// How its text starts, for a file that the user named and whose extension says nothing.
    std::string_view opening;
    /// Optional. Whether a file on disk, which starts with these bytes, is of this kind whatever its name.
    bool (*recognises)(const fs::path& file, std::string_view start) = nullptr;
    /// Files that say which others are supplements are read first in their folder. Those that any other may
    /// account for are read after all the inputs, or last in their archive.
    enum class Turn { first, usual, last } turn = Turn::usual;
};

/// By extension. Null for an image, and for a kind that Fovea does not read.
const Reader* reader_for(const fs::path& file);

/// By content, else by extension.
const Reader* reader_for(const Document& document);

/// For a file that the user named: as above, else by how its text starts. A pipe is JSON Lines. Throws Error.
const Reader& reader_for_named(const Document& document);

}  // namespace fovea::readers
