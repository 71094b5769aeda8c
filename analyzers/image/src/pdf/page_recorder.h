#pragma once

#include <OutputDev.h>

#include <map>
#include <optional>

#include "pdf/typesetting.h"

namespace fovea::pdf {

/// Notes where Poppler would draw each letter, path and image, without drawing or decoding any.
class PageRecorder final : public OutputDev {
  public:
    /// The page that was last displayed.
    Page take_page();

    bool upsideDown() override { return true; }
    bool useDrawChar() override { return true; }
    bool interpretType3Chars() override { return false; }
    bool useTilingPatternFill() override { return true; }
    bool useShadedFills(int) override { return true; }

    void startPage(int, GfxState* state, XRef*) override;
    void saveState(GfxState*) override { saved_.push_back(brush_); }
    void restoreState(GfxState*) override;
    void updateFont(GfxState* state) override;
    void updateFillColor(GfxState*) override { brush_.fills_white.reset(); }
    void updateFillColorSpace(GfxState*) override { brush_.fills_white.reset(); }
    void clip(GfxState* state) override;
    void eoClip(GfxState* state) override { clip(state); }
    void beginTransparencyGroup(GfxState*, const double*, GfxColorSpace*, bool, bool, bool is_mask) override;
    void setSoftMask(GfxState*, const double*, bool, Function*, GfxColor*) override {
        brush_.may_show_through = true;
    }

    void drawChar(GfxState* state, double x, double y, double dx, double dy, double, double, CharCode code,
                  int bytes, const Unicode* characters, int count) override;
    void stroke(GfxState* state) override;
    void fill(GfxState* state) override;
    void eoFill(GfxState* state) override { fill(state); }

    void drawImage(GfxState* state, Object* reference, Stream* stream, int width, int height,
                   GfxImageColorMap* colours, bool interpolates, const int* transparent,
                   bool is_inline) override;
    void drawImageMask(GfxState* state, Object* reference, Stream* stream, int width, int height,
                       bool inverts, bool interpolates, bool is_inline) override;
    void drawMaskedImage(GfxState* state, Object*, Stream*, int width, int height, GfxImageColorMap*, bool,
                         Stream*, int, int, bool, bool) override {
        add_image(state, width, height, false);
    }
    void drawSoftMaskedImage(GfxState* state, Object*, Stream*, int width, int height, GfxImageColorMap*,
                             bool, Stream*, int, int, GfxImageColorMap*, bool) override {
        add_image(state, width, height, false);
    }

    // A pattern or a shading fills the clip.
    bool tilingPatternFill(GfxState* state, Gfx*, Catalog*, GfxTilingPattern*, const double*, int, int, int,
                           int, double, double) override {
        return fill_clip(state);
    }
    bool functionShadedFill(GfxState* state, GfxFunctionShading*) override { return fill_clip(state); }
    bool axialShadedFill(GfxState* state, GfxAxialShading*, double, double) override {
        return fill_clip(state);
    }
    bool radialShadedFill(GfxState* state, GfxRadialShading*, double, double) override {
        return fill_clip(state);
    }
    bool gouraudTriangleShadedFill(GfxState* state, GfxGouraudTriangleShading*) override {
        return fill_clip(state);
    }
    bool patchMeshShadedFill(GfxState* state, GfxPatchMeshShading*) override { return fill_clip(state); }

  private:
    /// What Poppler's own state does not tell, or not quickly.
    struct Brush {
        Typeface typeface;
        float em = 1;  ///< The size of the letters, in units of the font's size.
        std::optional<bool> fills_white;
        bool may_show_through = false, draws_mask = false;
    };
    /// An opaque rectangle or image.
    struct Cover {
        Box box;
        size_t marks_before = 0;
    };

    bool fills_white(GfxState* state);
    void add_mark(GfxState* state, Mark mark);
    void add_cover(GfxState* state, const Box& box);
    void add_image(GfxState* state, int width, int height, bool is_opaque);
    bool fill_clip(GfxState* state);
    bool is_hidden(const SetSpan& span) const;

    Page page_;
    SpanSetter setter_;
    Brush brush_;
    std::vector<Brush> saved_;
    std::vector<Cover> covers_;
    std::map<std::string, int> families_;
};

}  // namespace fovea::pdf
