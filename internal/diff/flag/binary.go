package flag

import (
	"bytes"
	"path"
	"strings"

	"deltadoc/internal/model"
)

// programs are the first bytes of the formats that hold machine or byte code.
var programs = []struct{ magic, name string }{
	{"\x7FELF", "ELF program"},
	{"MZ", "Windows program"},
	{"\xCF\xFA\xED\xFE", "Mach-O program"},
	{"\xCA\xFE\xBA\xBE", "Mach-O or Java program"},
	{"\x00asm", "WebAssembly module"},
}

// media gives, by extension, the first bytes of images, fonts, documents and recordings.
var media = map[string]string{
	".png": "\x89PNG", ".jpg": "\xFF\xD8\xFF", ".jpeg": "\xFF\xD8\xFF", ".gif": "GIF8", ".webp": "RIFF", ".ico": "\x00\x00\x01\x00",
	".woff": "wOFF", ".woff2": "wOF2", ".ttf": "\x00\x01\x00\x00", ".otf": "OTTO",
	".pdf": "%PDF-", ".wav": "RIFF", ".mp3": "ID3", ".mp4": "\x00\x00\x00", ".webm": "\x1A\x45\xDF\xA3",
}

// describeBinary names a binary file's type, and returns "" for media whose name and content agree.
func describeBinary(file *model.File) (what string, err error) {
	err = file.View(func(data []byte) error {
		magic, named := media[strings.ToLower(path.Ext(file.Path))]
		if named && bytes.HasPrefix(data, []byte(magic)) && file.Mode != model.Executable {
			return nil
		}
		what = "binary file"
		for _, program := range programs {
			if bytes.HasPrefix(data, []byte(program.magic)) {
				what = program.name
			}
		}
		return nil
	})
	return what, err
}
