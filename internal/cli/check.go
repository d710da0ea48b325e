package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/messages"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/check"
)

func (p *Program) checkCommand() *urfave.Command {
	return &urfave.Command{
		Name: "check", Usage: "find the faults in files or folders without running them", ArgsUsage: "[PATH...]",
		Flags: []urfave.Flag{&urfave.StringFlag{Name: "root", Usage: "take the project's files from `DIR`"}},
		Action: func(ctx context.Context, c *urfave.Command) error {
			return p.check(ctx, c.Args().Slice(), c.String("root"))
		},
	}
}

// checkJob is the files and folders to check within one project.
type checkJob struct {
	settings host.Settings
	files    []string
}

func (p *Program) check(ctx context.Context, paths []string, root string) error {
	catalog, err := p.Config.Catalog()
	if err != nil {
		return err
	}
	jobs, faults, err := p.checkJobs(paths, root)
	if err != nil {
		return err
	}
	total := check.Report{Faults: append(faults, check.Definitions(catalog)...), Shared: map[string]bool{}}
	if len(paths) == 0 { // The icon and the cursor belong to the whole game.
		if err := jobs[0].settings.CheckPictures(); err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				total.Faults = append(total.Faults, tomldoc.Fault{Message: line})
			}
		}
	}
	for _, job := range jobs {
		if err := runCheck(ctx, job, &total); err != nil {
			return err
		}
	}
	total.Faults = append(total.Faults, check.Source(catalog, func(component string) bool {
		shared, placed := total.Shared[component]
		return shared || !placed && len(paths) == 0 // Go code may add one that is in no file to any entity.
	})...)
	warnings, sorted := 0, total.Faults.Sorted()
	for _, fault := range sorted {
		fmt.Fprintln(p.Stderr, fault)
		if fault.Warning {
			warnings++
		}
	}
	summary := fmt.Sprintf("checked %s: %s", counted(total.Files, "file"), counted(len(sorted)-warnings, "fault"))
	if warnings > 0 {
		summary += ", " + counted(warnings, "warning")
	}
	switch {
	case len(sorted) > warnings:
		return errors.New(summary)
	case total.Files == 0:
		return errors.New("there is no scene or prefab to check; name a .toml file, or a folder that holds some")
	}
	_, err = fmt.Fprintln(p.Stdout, summary)
	return err
}

func counted(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func sceneName(s host.Settings) string { return path.Clean(strings.TrimPrefix(s.Scene, "/")) }

// checkJobs sorts paths into their projects. With no path it takes all of the game's files.
func (p *Program) checkJobs(paths []string, root string) (jobs []checkJob, faults tomldoc.Faults, err error) {
	settings := p.newSettings()
	if len(paths) == 0 {
		err := locateScene(&settings, "", root)
		files := []string{"."}
		if settings.Scene != "" && root == "" {
			files = append(files, sceneName(settings))
		}
		return []checkJob{{settings, files}}, nil, err
	}
	for _, given := range paths {
		dir, name, err := Locate(given, root)
		if _, wrong := errors.AsType[usageError](err); wrong {
			return nil, nil, err
		} else if err != nil {
			faults = append(faults, tomldoc.Fault{Message: err.Error()})
			continue
		}
		i := slices.IndexFunc(jobs, func(job checkJob) bool { return job.settings.Root == dir })
		if i < 0 {
			settings.Root, settings.Files = dir, os.DirFS(dir)
			i, jobs = len(jobs), append(jobs, checkJob{settings: settings})
		}
		jobs[i].files = append(jobs[i].files, name)
	}
	return jobs, faults, nil
}

func runCheck(ctx context.Context, job checkJob, total *check.Report) error {
	job.settings.SpellFile = fileSpeller(job.settings.Root)
	s, err := host.Open(ctx, job.settings)
	if err != nil {
		return err
	}
	defer s.Dispose()
	project := scene.Of(s.World)
	var scenes []string
	others := map[string]*tomldoc.Doc{}
	for _, given := range job.files {
		_ = fs.WalkDir(project.FS, given, func(name string, d fs.DirEntry, err error) error { // it returns only what this does
			switch {
			case err != nil:
				scenes = append(scenes, name) // the loader says why it cannot be read
			case d.IsDir() && name != given && (d.Name()[0] == '.' || slices.Contains([]string{"testdata", "vendor", "node_modules"}, d.Name())):
				return fs.SkipDir
			case d.IsDir(), name != given && (d.Name()[0] == '.' || !strings.EqualFold(path.Ext(name), ".toml")):
			case isLanguage(name): // check.Files reads them all
				if t, ok := engine.ServiceOf[*messages.Translator](s.World); ok && name == given {
					t.MarkInUse()
					total.Files++
				}
			case isAsset(name):
				total.Faults = append(total.Faults, tomldoc.Fault{File: project.Spell(name),
					Message: "this is not a scene or a prefab; check the one that names it, which checks its maps, images and sounds too"})
			case isScene(project, name, name == given, total, others):
				scenes = append(scenes, name)
			}
			return nil
		})
	}
	report := check.Files(s.World, scenes, sceneName(job.settings))
	total.Files, total.Faults = total.Files+report.Files, append(total.Faults, report.Faults...)
	total.Faults = append(total.Faults, report.Strays(project, others)...)
	for component, shared := range report.Shared {
		total.Shared[component] = total.Shared[component] || shared
	}
	return nil
}

func isLanguage(name string) bool {
	_, ok := messages.IsFile(name)
	return ok
}

func isAsset(name string) bool {
	return slices.Contains(strings.Fields(".tmx .tsx .tx .png .jpg .jpeg .gif .wav .ogg .mp3 .flac .ttf .otf .fnt"), strings.ToLower(path.Ext(name)))
}

// isScene tells scenes, prefabs and data assets from a project's other TOML files, which it adds to others. Scripted input is checked here.
func isScene(project *scene.Project, name string, named bool, total *check.Report, others map[string]*tomldoc.Doc) bool {
	data, err := tomldoc.ReadFile(project.FS, name)
	if err != nil {
		return true
	}
	doc, err := tomldoc.Parse(project.Spell(name), data)
	if err != nil || doc.Root.First == nil || slices.ContainsFunc(slices.Collect(doc.Root.All()), project.IsSceneKey) {
		return true
	}
	if kind, _ := project.DataIn(doc); kind != nil {
		return true
	}
	if names.Fold(doc.Root.First.Key) == "event" {
		_, faults := host.ParseScript(doc)
		total.Files, total.Faults = total.Files+1, append(total.Faults, faults...)
		return false
	}
	if named || doc.Root.Get("format") != nil && doc.Root.Get("format").Kind == tomldoc.Integer {
		return true
	}
	others[name] = doc
	return false
}
