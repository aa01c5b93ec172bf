import { signal } from "@preact/signals";
import { editor } from "../state/editor";
import { exercise } from "../state/exercises";
import { dialog, listGames, saveFile } from "../state/files";
import { snapshot } from "../state/game";
import { closing } from "../state/moves";
import { Board } from "./Board";
import { Notice } from "./Dialog";
import { OpenedDialog } from "./dialogs";
import { MovesPanel } from "./MovesPanel";
import { Button, IconButton } from "./parts";
import { AnalysisLine, ChainsPanel, PlayPanel } from "./PlayPanel";
import { ReviewPanel } from "./ReviewPanel";
import { Status } from "./Status";
import { EditorPanel, ExercisePanel, StudyPanel } from "./StudyPanel";

const TABS = { play: PlayPanel, moves: MovesPanel, review: ReviewPanel, study: StudyPanel };
const tab = signal<keyof typeof TABS>("play");

function Header() {
  const { game, sgf } = snapshot.value.game;
  return (
    <header>
      <h1>cordon</h1>
      <nav>
        <Button name="new" main press={() => (dialog.value = "new")} />
        <Button name="myGames" press={() => listGames().then(() => (dialog.value = "games"))} />
        <Button name="open" press={() => (dialog.value = "open")} />
        <Button name="paste" press={() => (dialog.value = "paste")} />
        <Button name="save" press={() => saveFile(`${game}.sgf`, sgf)} />
        <Button name="link" press={() => (dialog.value = "link")} />
        <IconButton name="settings" icon="⚙" press={() => (dialog.value = "settings")} />
      </nav>
    </header>
  );
}

function Panel() {
  if (editor.value) return <EditorPanel />;
  if (exercise.value) return <ExercisePanel />;
  if (closing.value) return <ChainsPanel />;
  const Shown = TABS[tab.value];
  return (
    <>
      <AnalysisLine />
      <div class="tabs">
        {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => <Button key={name} name={name} pressed={tab.value === name} press={() => (tab.value = name)} />)}
      </div>
      <Shown />
    </>
  );
}

export function App() {
  return (
    <>
      <Header />
      <main>
        <Board />
        <div id="right">
          <Status />
          {!dialog.value && <Notice />}
          <Panel />
        </div>
      </main>
      <OpenedDialog />
    </>
  );
}
