import Gets
import Icons
import Toolkit

/// All that we add to Adwaita's looks.
let styleSheet: String =
    """
    .column { padding: 12px 12px 24px; }
    .column.under-summary { padding-top: 2px; }
    .chips { padding: 2px 12px 6px; }
    .chips > button { padding: 2px 14px; min-height: 26px; border-radius: 99px; }
    .chips > button:checked { background: @accent_bg_color; color: @accent_fg_color; }
    .star { color: @warning_color; }
    textview.note { padding: 12px; min-height: 60px; }
    textview.note > text { background: none; }
    .form { margin: 12px 18px 24px; }
    .section-heading { padding: 0 13px 0 4px; }
    .summary { padding: 12px 16px 10px; }
    .banner-line { padding: 8px 16px; background: alpha(@warning_bg_color, .22); }
    .findings { margin: 3px; }
    .findings .initial { margin: 6px 0; }
    .qr { background: white; color: black; border-radius: 12px; }

    /* The padding lets the last account, which a new one is, rise above a toast. */
    .accounts listview { background: none; padding: 0 0 69px; }
    .accounts listview > row { padding: 0; margin: 3px 12px; border-radius: 12px; background: none; }
    .accounts listview > row:hover .account { background-image: image(alpha(currentColor, .03)); }
    .accounts listview > row:active .account { background-image: image(alpha(currentColor, .08)); }
    .accounts listview > row:focus-visible { outline-offset: 0; }
    .account { padding: 5px 4px 5px 10px; transition: background-color 400ms, box-shadow 400ms; }
    .account:drop(active) { box-shadow: 0 0 0 2px @accent_color; }
    .account .dispute { margin: 4px 6px 6px 0; }
    .account .words { margin: 0 6px 0 12px; }
    .account menubutton > button { padding: 4px 2px; margin-left: 2px; min-width: 24px; }

    .one-line .code-line { min-width: 18em; margin-left: 12px; }
    .code { font-size: 1.5em; letter-spacing: 1px; }
    .next { padding: 2px 0; font-size: .85em; }
    .get .code { font-weight: 800; }
    .ring { min-width: 34px; }
    .ring.common-period { opacity: 0; }
    overlay.ring { color: @accent_color; }
    overlay.ring.ending { color: @error_color; }
    .ring label { font-size: 12px; font-weight: bold; }
    @keyframes roll { from { opacity: .2; transform: translateY(5px) scale(.96); } }
    @keyframes cheer { 35% { transform: scale(1.025); } }
    .rolled .code { animation: roll 600ms ease-out; }
    .rolled.get { animation: cheer 800ms ease-in-out; }

    .more-chips { margin: 0 10px 4px 2px; }
    .missed { margin: 0 12px 6px; padding: 8px 8px 8px 14px; }
    .account.coming { box-shadow: inset 0 0 0 2px @accent_bg_color; }
    .coming .chip { background: @accent_bg_color; color: @accent_fg_color; }
    .wall { padding: 16px; border-radius: 14px; color: white; background: linear-gradient(160deg, #1d1040, #3b1d78); }
    .wall button { color: white; background: alpha(white, .18); }
    /* GTK mirrors a layout, but not its margins. */
    .section-heading:dir(rtl) { padding: 0 4px 0 13px; }
    .account:dir(rtl) { padding: 5px 10px 5px 4px; }
    .account .words:dir(rtl) { margin: 0 12px 0 6px; }
    .missed:dir(rtl) { padding: 8px 14px 8px 8px; }
    .more-chips:dir(rtl) { margin: 0 2px 4px 10px; }
    .problem { padding: 12px; }
    .setup-content { margin-top: 6px; }
    .practice-button { min-height: 48px; }
    .setup-bar { padding: 12px; }
    .practice-code { font-size: 3em; font-weight: 800; letter-spacing: 3px; }
    .chip { padding: 2px 9px; border-radius: 99px; font-size: .85em; font-weight: bold; }
    .grid-code { padding: 4px 6px; border-radius: 7px; }
    .grid-code.missing { box-shadow: inset 0 0 0 1px alpha(currentColor, .18); }
    .overview button { color: white; background: alpha(white, .18); }
    .overview button:hover { background: alpha(white, .28); }
    .example { min-width: 3.6em; padding: 5px 7px; border-radius: 7px; font-weight: 800; }

    .overview {
        padding: 20px; border-radius: 14px; color: white;
        background: radial-gradient(circle at 100% 0, alpha(#f06ac0, .55), transparent 60%),
            linear-gradient(135deg, #472583, #7c45d6);
    }
    .overview progressbar { margin-top: 6px; }
    .overview trough, .overview progress { min-height: 8px; }
    .overview trough { background: alpha(white, .2); }
    .overview progress { background: #f8d54a; }
    .badges { padding: 8px; }
    .badges flowboxchild { border-radius: 9px; padding: 8px 2px; }
    .badges flowboxchild:hover { background: alpha(currentColor, .05); }
    .badge.missing .caption-heading { opacity: .55; font-weight: normal; }
    .medal { min-width: 56px; min-height: 56px; margin: 4px; border-radius: 999px; font-size: 25px; font-weight: 800; }
    .medal.wordy { font-size: 15px; }
    .medal.large { min-width: 96px; min-height: 96px; margin-bottom: 12px; font-size: 44px; }
    .medal.large.wordy { font-size: 26px; }
    .medal.missing { color: alpha(@card_fg_color, .35); box-shadow: inset 0 0 0 2px alpha(@card_fg_color, .1); }

    """
    + Avatar.style(size: Avatar.size, palette: Initial.palette)
    + tierStyle(.ultraRare, ink: "#855a00", darkInk: "#f8d54a")
    + tierStyle(.rare, ink: "#6f34b8", darkInk: "#d0aaff")
    + tierStyle(.common, ink: "#1a5fb4", darkInk: "#8cc4ff")

/// The styles of one tier. `ink` and `darkInk` are its colours for text on the window's background.
private func tierStyle(_ rarity: Tier, ink: String, darkInk: String) -> String {
    let tier = rarity.rawValue
    let deep = rarity.colours.deep
    let shine = "inset 0 0 0 3px alpha(white, .3)"
    return """
        .chip.\(tier), .\(tier) .chip, .medal.\(tier):not(.missing) {
            background: linear-gradient(150deg, \(rarity.colours.light), \(deep) 80%); color: \(rarity.colours.face);
        }
        .medal.\(tier).caught { box-shadow: \(shine), 0 2px 6px alpha(\(deep), .45); }
        .medal.\(tier).complete { box-shadow: \(shine), 0 0 0 2px @window_bg_color, 0 0 0 4px \(deep); }
        .example.\(tier) { background: alpha(\(deep), .16); }
        .account.\(tier) {
            background-color: mix(@card_bg_color, \(deep), .14);
            box-shadow: inset 0 0 0 2px alpha(\(deep), .8), 0 0 8px alpha(\(deep), .4);
        }
        .example.\(tier), .\(tier) .code, .\(tier) overlay.ring:not(.ending) { color: \(ink); }
        .dark .example.\(tier), .dark .\(tier) .code, .dark .\(tier) overlay.ring:not(.ending) { color: \(darkInk); }

        """
}
