// The faults, one at a time: its threads, its lines, and its cell on the heatmap or on the shared tile.
#pragma once

#include "ui/workshop/inspector_page.h"

class QComboBox;

namespace warpfield {

class FieldView;
class SettingsModel;
class TextPage;
class TileView;

class FaultsPage final : public InspectorPage {
public:
    FaultsPage(SettingsModel& model, FieldView& field);

    void showVerdict(const SharedVerdict& verdict) override;
    /// Picks the first fault that this size has.
    void pickAt(int size);

private:
    struct Entry {
        int size;
        const simt::Fault* fault;
    };

    /// A fault that several sizes have is listed once.
    static std::vector<Entry> entriesOf(const KernelVerdict& verdict);
    void hideEvent(QHideEvent* event) override;
    void pick(int index);
    void showNone();
    void showPicked();
    bool showTile(const Entry& entry);

    SettingsModel& model_;
    FieldView& field_;
    QComboBox* list_;
    TextPage* text_;
    TileView* tile_;
    SharedVerdict verdict_;
    std::vector<Entry> entries_;
    QString pickedText_;
};

} // namespace warpfield
