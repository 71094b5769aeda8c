#pragma once

#include <memory>

#include "fovea/encoder_name.h"
#include "fovea/vectors.h"

namespace fovea {

class TextTower;
class ImageTower;

/// A user's ONNX model: a text encoder, an image encoder, or both towers of one model. It is thread-safe, and
/// runs on the calling thread alone. Calls throw Error.
class Encoder {
  public:
    /// Never downloads. A process loads a model once. Throws Error, which says what to get, if ONNX Runtime
    /// or the model is missing, or if the files are no longer those of the digest.
    static std::shared_ptr<const Encoder> load(const EncoderName& name);
    /// Throws that Error if ONNX Runtime is missing.
    static void require_runtime();

    explicit Encoder(const EncoderName& name);
    ~Encoder();

    bool reads_text() const { return text_ != nullptr; }
    bool reads_images() const { return image_ != nullptr; }

    /// A model may state a different prompt for each of these two. Text past its length is left out.
    Vector encode_query(std::string_view text) const;
    Vector encode_passage(std::string_view text) const;
    Vector encode_picture(const RgbPicture& picture) const;

  private:
    Vector checked(std::span<const float> output) const;

    EncoderName name_;
    std::unique_ptr<TextTower> text_;
    std::unique_ptr<ImageTower> image_;
};

}  // namespace fovea
