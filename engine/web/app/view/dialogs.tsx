// The smaller dialogs, and which one is open.
import { useSignal } from "@preact/signals";
import { dialog, linkToGame, openFile, openText } from "../state/files";
import { attempt, snapshot } from "../state/game";
import { play } from "../state/moves";
import { changeSettings, LANGUAGES, settings, t } from "../state/settings";
import { Dialog } from "./Dialog";
import { GamesDialog } from "./GamesDialog";
import { NewGameDialog } from "./NewGameDialog";
import { Select } from "./parts";

const ENCODINGS = ["utf-8", "windows-1250", "windows-1251", "windows-1252", "iso-8859-2", "koi8-r", "shift_jis", "euc-jp", "gb18030", "big5", "euc-kr", "utf-16le"];

function OpenDialog() {
  const file = useSignal<File | undefined>(undefined);
  const encoding = useSignal("");
  const open = () => file.value && openFile(file.value, encoding.value);
  const pick = (picked?: File) => {
    file.value = picked;
    return open();
  };
  const chooseEncoding = (name: string) => {
    encoding.value = name;
    return open();
  };
  return (
    <Dialog title="openTitle">
      <p class="quiet">{t("openHelp")}</p>
      <div class="fields">
        <label><span>{t("file")}</span><input id="file" type="file" onChange={({ currentTarget }) => attempt(() => pick(currentTarget.files?.[0]))} /></label>
        <Select id="encoding" label="encoding" value={encoding.value} options={[["", t("asStated")], ...ENCODINGS.map((name) => [name, name] as const)]} change={chooseEncoding} />
      </div>
    </Dialog>
  );
}

function PasteDialog() {
  const text = useSignal("");
  return (
    <Dialog title="pasteTitle" verb="open" submit={() => openText(text.value)}>
      <textarea id="paste-text" rows={7} aria-label={t("pasteTitle")} onInput={({ currentTarget }) => (text.value = currentTarget.value)} />
    </Dialog>
  );
}

function LinkDialog() {
  return (
    <Dialog title="linkTitle">
      <textarea id="link-text" rows={5} readOnly aria-label={t("linkTitle")} value={linkToGame()} onFocus={({ currentTarget }) => currentTarget.select()} />
    </Dialog>
  );
}

function SettingsDialog() {
  const { language, theme } = settings.value;
  const themes = (["system", "light", "dark"] as const).map((name) => [name, t(name)] as const);
  return (
    <Dialog title="settings">
      <div class="fields">
        <Select id="language" label="language" value={language} options={Object.entries(LANGUAGES)} change={(value) => changeSettings({ language: value })} />
        <Select id="theme" label="theme" value={theme} options={themes} change={(value) => changeSettings({ theme: value as typeof theme })} />
      </div>
    </Dialog>
  );
}

function ResignDialog() {
  const resign = () => {
    const { game, position } = snapshot.value;
    if (!position.result) play("resign", game.person === "bw" ? position.next : game.person);
  };
  return <Dialog title="askResign" verb="resign" submit={resign} />;
}

function GroundDialog() {
  return <Dialog title="askGround" verb="ground" submit={() => play("ground")}><p>{t("groundWarning")}</p></Dialog>;
}

const DIALOGS = { new: NewGameDialog, open: OpenDialog, paste: PasteDialog, games: GamesDialog, link: LinkDialog, settings: SettingsDialog, resign: ResignDialog, ground: GroundDialog };

export function OpenedDialog() {
  const Shown = dialog.value && DIALOGS[dialog.value];
  return Shown ? <Shown /> : null;
}
