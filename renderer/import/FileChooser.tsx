import { FolderOpen } from 'lucide-react';
import { type ComponentProps, useRef, useState } from 'react';
import { Button } from '../ui/Button.tsx';
import { DropZone } from '../ui/DropZone.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { ProgressBar } from '../ui/Progress.tsx';
import { droppedFiles, pickedFiles, type Uploader } from './upload.ts';

interface FileChooserProps extends Omit<ComponentProps<typeof DropZone>, 'onFiles'> {
  uploader: Uploader;
  /** Also offers the folder picker. A folder can always be dropped. */
  folders?: boolean;
}

export function FileChooser({ uploader, folders, ...zone }: FileChooserProps) {
  const folderInput = useRef<HTMLInputElement>(null);
  // The zone knows nothing of folders, so the drop is taken above it, and a new key clears its highlight.
  const [drops, setDrops] = useState(0);
  return (
    <div
      className="flex flex-col gap-2.5"
      onDropCapture={(event) => {
        event.preventDefault();
        event.stopPropagation();
        setDrops(drops + 1);
        uploader.send(droppedFiles(event.dataTransfer));
      }}
    >
      <DropZone key={drops} multiple {...zone} onFiles={(files) => uploader.send(pickedFiles(files))} />
      {folders && (
        <>
          <Button icon={FolderOpen} className="self-start" onClick={() => folderInput.current?.click()}>
            Choose a folder
          </Button>
          <input
            ref={folderInput}
            type="file"
            hidden
            {...{ webkitdirectory: '' }}
            onChange={({ target }) => {
              uploader.send(pickedFiles(target.files ?? []));
              target.value = '';
            }}
          />
        </>
      )}
      {uploader.share !== null && <ProgressBar label="Reading the files" value={uploader.share} />}
      <ErrorNotice error={uploader.error} />
    </div>
  );
}
